import { useId, type ReactNode } from "react";

interface HeadedProps {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** One of the window's screens. A wide one fills the window instead of scrolling. */
export function Screen({ title, hint, actions, wide = false, children }: HeadedProps & { wide?: boolean }) {
  return (
    <div className={wide ? "screen wide" : "screen"}>
      <header className="heading">
        <div className="grow">
          <h1>{title}</h1>
          <p className="muted">{hint}</p>
        </div>
        <div className="actions">{actions}</div>
      </header>
      {children}
    </div>
  );
}

export function Section({ title, hint, actions, children }: HeadedProps) {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <div className="heading">
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {hint && <p className="muted">{hint}</p>}
        </div>
        <div className="actions">{actions}</div>
      </div>
      {children}
    </section>
  );
}

export function Rows({ children }: { children: ReactNode }) {
  return <ul className="card rows">{children}</ul>;
}

interface RowProps {
  lead?: ReactNode;
  title: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Row({ lead, title, badges, actions, children }: RowProps) {
  return (
    <li className="row">
      {lead}
      <div className="grow">
        <div className="row-title">
          <span className="strong">{title}</span>
          {badges}
        </div>
        {children && <div className="muted">{children}</div>}
      </div>
      {actions && <div className="actions">{actions}</div>}
    </li>
  );
}

/** Labelled values; those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== undefined && value !== "" && value !== false)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
