import { useId, type ComponentProps, type ReactNode } from "react";

interface Bound<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

type InputProps = Omit<ComponentProps<"input">, "value" | "onChange">;

/** A text box whose label only screen readers get. */
export function TextBox({ label, value, onChange, ...rest }: Bound<string> & InputProps) {
  return (
    <input
      className="input"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      {...rest}
    />
  );
}

export function TextField({ hint, beside, ...box }: Bound<string> & InputProps & { hint?: ReactNode; beside?: ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{box.label}</label>
      <div className="actions">
        <TextBox id={id} aria-describedby={hint ? `${id}-hint` : undefined} {...box} />
        {beside}
      </div>
      {hint && (
        <p id={`${id}-hint`} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

export interface Option<T extends string> {
  value: T;
  label: string;
}

type Choice<T extends string> = Bound<T> & { options: readonly Option<T>[] };

export function Select<T extends string>({ label, value, onChange, options, id }: Choice<T> & { id?: string }) {
  return (
    <span className="select">
      <select id={id} className="input" aria-label={label} value={value} onChange={(event) => onChange(event.target.value as T)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </span>
  );
}

export function SelectField<T extends string>(choice: Choice<T>) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{choice.label}</label>
      <Select id={id} {...choice} />
    </div>
  );
}

/** A few choices side by side. They are radio buttons, so the arrow keys work. */
export function Segments<T extends string>({ label, value, onChange, options }: Choice<T>) {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

export function Switch({ label, value, onChange }: Bound<boolean>) {
  return (
    <button
      type="button"
      className="switch"
      role="switch"
      aria-label={label}
      aria-checked={value}
      onClick={() => onChange(!value)}
    />
  );
}

type ChecklistProps<T extends string> = Bound<T[]> & { options: readonly (Option<T> & { hint?: string })[] };

export function Checklist<T extends string>({ label, value, onChange, options }: ChecklistProps<T>) {
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="checklist">
        {options.map((option) => (
          <label key={option.value} title={option.hint}>
            <input
              type="checkbox"
              checked={value.includes(option.value)}
              onChange={(event) =>
                onChange(event.target.checked ? [...value, option.value] : value.filter((kept) => kept !== option.value))
              }
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
