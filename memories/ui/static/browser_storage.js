// Reads a value from the browser's storage, after writing it if one is given.
// Storage can be forbidden, as in a frame with third-party cookies off.
export function stored(area, key, value) {
  try {
    const storage = area === "localStorage" ? localStorage : sessionStorage;
    if (value !== undefined) storage.setItem(`memory-playground.${key}`, value);
    return storage.getItem(`memory-playground.${key}`);
  } catch {
    return value ?? null;
  }
}
