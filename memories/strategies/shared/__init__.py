"""What several strategies use. A strategy imports from here, and never from another."""
