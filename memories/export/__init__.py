"""A comparison outside the page: reports, a static site, results and code."""
