// Small helpers for page text.

export function squeeze(text: string): string {
  return text.replace(/[\s\u200b]+/g, " ").trim();
}

/** The start of a text, never ending in half a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, "").trimEnd();
}

export function hasWords(text: string): boolean {
  // Each document compiles a Unicode class anew, which is slow, so plain text does without.
  return /[a-z\d]/i.test(text) || (/[^ -~\s]/.test(text) && /[\p{L}\p{N}]/u.test(text));
}

/** The values of those attributes that the element has, joined by spaces. */
export function attributesOf(element: Element, names: string[]): string {
  let joined = "";
  for (const name of names) {
    const value = element.getAttribute(name);
    if (value) joined += joined ? ` ${value}` : value;
  }
  return joined;
}
