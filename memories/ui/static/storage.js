// Reads a value from the browser's storage, after writing it if one is given.
// Storage can be forbidden, as in a frame with third-party cookies off.
export function stored(area, key, value) {
  try {
    if (value !== undefined) window[area].setItem(`memory-playground.${key}`, value);
    return window[area].getItem(`memory-playground.${key}`);
  } catch {
    return value ?? null;
  }
}
