// The word lists that Go uses too. It hands them over in embed.go, so that each stands once.
import { fold } from "./see/strings";

declare const givenWords: {
  sensitive: Record<"secret" | "cardNumber" | "expiry", string>;
  obstruction: { closers: string[]; crosses: string; consent: string[] };
  noticeClasses: string[];
};
const { sensitive, obstruction } = givenWords;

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

export const { noticeClasses } = givenWords;
