// A cheap first cut, so that a page with thousands of controls sends only the few worth ranking.
import { fold } from "../words";
import { memo } from "./memo";
import { hasWords } from "./strings";

/** One entry for each thing the purpose mentions: the folded fragments that may spell it. */
export type Words = string[][];

export interface Texts {
  /** What the element itself says. */
  own: string;
  /** What is said around it, which is far slower to gather. */
  around: () => string;
}

// Past this many, surroundings are read only for elements that mention a word themselves, if any does.
const mostSurroundings = 1000;

export const patternOf = memo((spellings: string[]) => new RegExp(spellings.map(escaped).map(bounded).join("|")));

export const patternsOf = (words: Words) => words.filter((spellings) => spellings.length).map(patternOf);

/** Like patternOf, for text whose words may have run together. */
export const loosePatternOf = (spellings: string[]) => new RegExp(spellings.map(escaped).join("|"));

// A lone symbol is itself; between words, any separator or none will do. A Unicode class for that would be slow to compile.
function escaped(spelling: string): string {
  return hasWords(spelling) ? spelling.replace(/[^\p{L}\p{N}]+/gu, "[^a-z0-9]{0,3}") : spelling.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

// A number is no part of a longer one, and a very short word no part of another.
function bounded(pattern: string): string {
  if (/^\d+$/.test(pattern)) return `(?<![1-9]\\d*)${pattern}(?!\\d)`;
  if (/^[a-z]{1,2}$/.test(pattern)) return `\\b${pattern}\\b`;
  return /\d$/.test(pattern) ? `${pattern}(?!\\d)` : pattern;
}

/**
 * The elements that mention the most of the rarest words, in their given order.
 * Among equals the briefest, the first and last are kept, so that "the last one" is there.
 */
export function shortlist(elements: Element[], words: Words, textsOf: (element: Element) => Texts, limit: number, keep: (element: Element) => boolean): Element[] {
  const patterns = patternsOf(words);
  const mentions = patterns.map(() => 0);
  const read = elements.map((element, index) => {
    const texts = patterns.length ? textsOf(element) : { own: "", around: () => "" };
    return { element, index, texts, own: fold(texts.own) };
  });
  const mentioning = read.length > mostSurroundings ? read.filter(({ own }) => patterns.some((pattern) => pattern.test(own))) : [];
  const rows = (mentioning.some(({ element }) => keep(element)) ? mentioning : read).map(({ element, index, texts, own }) => {
    const around = fold(texts.around());
    const hits = patterns.map((pattern): number => (pattern.test(own) ? 1 : pattern.test(around) ? 0.6 : 0));
    hits.forEach((hit, word) => (mentions[word] = (mentions[word] ?? 0) + Math.ceil(hit)));
    return { element, index, hits, length: own.length >> 4, score: 0 };
  });
  for (const row of rows) {
    row.score = row.hits.reduce((sum, hit, word) => sum + hit * (1 + Math.log(elements.length / (mentions[word] || 1))), 0);
  }
  const ranked = rows.filter((row) => row.score > 0 || !patterns.length).sort((a, b) => b.score - a.score || a.length - b.length);
  const chosen: typeof rows = [];
  for (const row of ranked) if (chosen.length < limit && keep(row.element)) chosen.push(row);
  const last = chosen.length === limit && ranked.findLast((row) => row.score === chosen[0]?.score && keep(row.element));
  if (last && !chosen.includes(last)) chosen.push(last);
  return chosen.sort((a, b) => a.index - b.index).map((row) => row.element);
}
