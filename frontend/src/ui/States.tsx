import type { UseQueryResult } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { ErrorNote } from "./Notice";

/** Shows a read's result, or stands in for it. A failed reload keeps the last result, and whatever was typed into it. */
export function Loaded<T>({ read, children }: { read: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  if (read.isPending) return <Loading />;
  const retry = (
    <Button busy={read.isFetching} onClick={() => void read.refetch()}>
      Try again
    </Button>
  );
  return (
    <>
      <ErrorNote error={read.error} actions={retry} />
      {read.data !== undefined && children(read.data)}
    </>
  );
}

export function Loading() {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className="empty">
      <span className="tile">
        <Icon />
      </span>
      <p className="strong">{title}</p>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}
