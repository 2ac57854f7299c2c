import { useEffect, useEffectEvent, useState } from "react";
import { TextBox } from "./Fields";

const typingPauseMs = 150;
const maxLength = 64;

interface SearchBoxProps {
  label: string;
  placeholder: string;
  value: string;
  onChange: (value: string) => void;
}

/** A search box that reports its text when the typing pauses. */
export function SearchBox({ value, onChange, ...box }: SearchBoxProps) {
  const [draft, setDraft] = useState<string>();
  const report = useEffectEvent((text: string) => {
    onChange(text);
    setDraft(undefined);
  });
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => report(draft), typingPauseMs);
    return () => clearTimeout(timer);
  }, [draft]);
  return <TextBox type="search" maxLength={maxLength} value={draft ?? value} onChange={setDraft} {...box} />;
}
