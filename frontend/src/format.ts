import type { Target } from "./api/types.gen";

/** "1 site", "1,000 sites". */
export function count(n: number, noun: string, plural = `${noun}s`): string {
  return `${n.toLocaleString()} ${n === 1 ? noun : plural}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms).toString()} ms` : `${(ms / 1000).toFixed(1)} s`;
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const utcCalendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

export function date(timestamp: string): string {
  return calendar.format(new Date(timestamp));
}

/** Memory keeps whole UTC days, which must not shift with the local zone. */
export function day(isoDay: string): string {
  return utcCalendar.format(new Date(isoDay));
}

export function timeOfDay(timestamp: string): string {
  return clock.format(new Date(timestamp));
}

/** The time of day for today, the date otherwise. */
export function moment(timestamp: string): string {
  const at = new Date(timestamp);
  return at.toDateString() === new Date().toDateString() ? clock.format(at) : calendar.format(at);
}

/** Backend messages are lower-case clauses; the window shows them as sentences. */
export function sentence(text: string): string {
  // A full stop would read as part of a closing path or address.
  const closed = /([.!?]|[/\\]\S*)$/.test(text) ? text : `${text}.`;
  return /^(?!bobby)[a-z]+[ ,]/.test(closed) ? closed.charAt(0).toUpperCase() + closed.slice(1) : closed;
}

/** "intent_complete_form" and "completeForm" both read "Complete form". */
export function words(identifier: string): string {
  const spaced = identifier
    .replace(/^intent_/, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** An address without the scheme that nearly every site has. */
export function shortAddress(url: string): string {
  return url.replace(/^https:\/\//, "");
}

/** What a person would call a control. */
export function targetName(target: Target): string {
  return target.accessibleName ?? target.label ?? target.text ?? target.testId ?? target.css ?? target.role ?? "Unnamed";
}
