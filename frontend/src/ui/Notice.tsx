import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { CallError } from "../api/call";
import { sentence } from "../format";

export type Tone = "good" | "warn" | "bad" | "info" | "neutral";

const icons = { good: CircleCheck, warn: TriangleAlert, bad: CircleAlert, info: Info, neutral: Info };

export function ToneIcon({ tone }: { tone: Tone }) {
  const Icon = icons[tone];
  return <Icon className={`tone-icon ${tone}`} />;
}

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

interface NoticeProps {
  tone: Tone;
  title: ReactNode;
  children?: ReactNode;
  actions?: ReactNode;
}

export function Notice({ tone, title, children, actions }: NoticeProps) {
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <ToneIcon tone={tone} />
      <div className="grow">
        <p className="strong">{title}</p>
        {children && <div className="notice-body">{children}</div>}
      </div>
      {actions && <div className="actions">{actions}</div>}
    </div>
  );
}

/** What went wrong and what to do next; nothing when there is no error. */
export function ErrorNote({ error, actions }: { error: Error | null; actions?: ReactNode }) {
  if (!error) return null;
  return (
    <Notice tone="bad" title={<Prose text={error.message} />} actions={actions}>
      {error instanceof CallError && error.repair && <Prose text={error.repair} />}
    </Notice>
  );
}

/** A backend message as a sentence, with its `commands` set as code. */
export function Prose({ text }: { text: string }) {
  return sentence(text)
    .split("`")
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
