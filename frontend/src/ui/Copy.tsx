import { Check, Copy } from "lucide-react";
import { useEffect } from "react";
import { useMutation } from "@tanstack/react-query";
import { call } from "../api/call";
import { Button } from "./Button";
import { ErrorNote } from "./Notice";

const confirmMs = 2000;

/** Text to take elsewhere, with a button that copies it. */
export function Copyable({ text, label }: { text: string; label: string }) {
  const { mutate, reset, isSuccess, error } = useMutation({ mutationFn: () => call("Copy", { text }) });
  useEffect(() => {
    if (!isSuccess) return;
    const timer = setTimeout(reset, confirmMs);
    return () => clearTimeout(timer);
  }, [isSuccess, reset]);

  return (
    <>
      <div className="copyable">
        <pre>{text}</pre>
        <Button icon={isSuccess ? Check : Copy} aria-label={`${isSuccess ? "Copied" : "Copy"} ${label}`} onClick={() => mutate()}>
          {isSuccess ? "Copied" : "Copy"}
        </Button>
      </div>
      <ErrorNote error={error} />
    </>
  );
}
