// The words and tables that Go uses too. It hands them over in embed.go, so that each stands once.

declare const givenWords: {
  roles: Record<"text" | "choice" | "tick" | "menuTick" | "press", string[]>;
  folding: { firstAccent: number; lastAccent: number; spellings: Record<string, string> };
  sensitive: Record<"secret" | "cardNumber" | "expiry", string>;
  obstruction: { closers: string[]; crosses: string; consent: string[] };
  noticeClasses: string[];
};
const { folding, sensitive, obstruction } = givenWords;

const accents = new RegExp(`[${String.fromCharCode(folding.firstAccent)}-${String.fromCharCode(folding.lastAccent)}]`, "g");

/** Lower case without accents or width variants, as the ranker folds words. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~\s]/.test(lower)) return lower;
  const bare = lower.normalize("NFKD").replace(accents, "").normalize("NFC");
  return Object.entries(folding.spellings).reduce((folded, [letter, spelt]) => folded.replaceAll(letter, spelt), bare);
}

/** A label as the lists spell it: folded, with its words joined by single spaces. */
export const spelling = (label: string) => fold(label).replace(/[^\p{L}\p{N}\p{M}]+/gu, " ").trim();

// These match a spelling.
export const secretWords = new RegExp(sensitive.secret);
export const cardNumberWords = new RegExp(sensitive.cardNumber);
export const expiryWords = new RegExp(sensitive.expiry);
export const closerWords = new RegExp(`^(${obstruction.closers.join("|")})( |$)`);

// These match text as it is.
export const cross = new RegExp(`^[${obstruction.crosses}]$`, "u");
export const consentWords = new RegExp(obstruction.consent.join("|"), "i");

export const { noticeClasses, roles } = givenWords;
