// A part of the page as a PNG. The browser draws a copy of it, with the page's own styles, inside an SVG image.

import { download, el } from "./dom.js";

const SCALE = 2;

export async function savePicture(parts, name) {
  const root = document.getElementById("playground");
  const copies = parts.map((part) => {
    const copy = part.cloneNode(true);
    copy.style.height = `${part.offsetHeight}px`;
    for (const input of copy.querySelectorAll("input")) input.setAttribute("value", input.value);
    return copy;
  });
  const look = getComputedStyle(root);
  const width = root.clientWidth + Math.max(...parts.map((part) => part.scrollWidth - part.clientWidth));
  const height = parts.reduce((sum, part) => sum + part.offsetHeight + 10, 48);
  const styles = [...document.querySelectorAll("style")].filter((style) => style.textContent.includes("#playground"));
  const page = el(
    "div.picture",
    {
      id: "playground",
      lang: document.documentElement.lang,
      style: `color-scheme:${look.colorScheme};font-size:${look.fontSize};--lanes:${root.querySelectorAll(".lane").length};height:${height}px`,
    },
    styles.map((style) => el("style", {}, style.textContent)),
    el(root.querySelector(".crowded") ? "div.parts.crowded" : "div.parts", {}, copies),
    el("p.note", {}, "Memory Playground"),
  );
  const markup = new XMLSerializer().serializeToString(page).replace(/[^\t\n\r -\ufffd]/g, ""); // XML allows no control characters
  const image = new Image();
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;
  await image.decode();
  const canvas = el("canvas", { width: SCALE * width, height: SCALE * height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  download(`${name}.png`, await new Promise((resolve) => canvas.toBlob(resolve)));
}
