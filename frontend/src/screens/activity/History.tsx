import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, ListChecks, SearchX, Trash2 } from "lucide-react";
import { useState } from "react";
import { readOptions } from "../../api/hooks";
import type { History as Page } from "../../api/types.gen";
import { count, shortAddress } from "../../format";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/Layout";
import { Notice, Prose } from "../../ui/Notice";
import { Empty, Loaded } from "../../ui/States";
import { ExportHistory } from "./ExportHistory";
import { ForgetActivity } from "./ForgetActivity";
import { HistoryFilters, type HistoryFilter } from "./HistoryFilters";
import { HistoryTable } from "./HistoryTable";

const rowsPerPage = 100;

/** Every command that is still kept, a page at a time. */
export function History() {
  const [filter, setFilter] = useState<HistoryFilter>({});
  // The id that each older page starts below. The newest page has none, and follows the agents.
  const [starts, setStarts] = useState<number[]>([]);
  const [dialog, setDialog] = useState<{ kind: "export" } | { kind: "forget"; site: string | undefined }>();
  const history = useQuery({
    ...readOptions("History", { ...filter, before: starts.at(-1), limit: rowsPerPage }),
    placeholderData: keepPreviousData,
  });
  const narrow = (change: HistoryFilter) => {
    setFilter((before) => ({ ...before, ...change }));
    setStarts([]);
  };
  const close = () => setDialog(undefined);
  const days = history.data?.days;
  const recorded = (history.data?.agents.length ?? 0) > 0;

  const actions = recorded && (
    <>
      <Button tone="quiet" icon={Download} onClick={() => setDialog({ kind: "export" })}>
        Export
      </Button>
      <Button tone="quiet" icon={Trash2} onClick={() => setDialog({ kind: "forget", site: filter.site })}>
        Forget {filter.site ? shortAddress(filter.site) : "everything"}
      </Button>
    </>
  );
  return (
    <Section title="History" hint={days ? `Kept for ${count(days, "day")}.` : undefined} actions={actions}>
      <Loaded read={history}>
        {(page) => (
          <div className="stack">
            {page.problems?.map((problem) => (
              <Notice key={problem} tone="warn" title={<Prose text={problem} />} />
            ))}
            {recorded && <HistoryFilters filter={filter} agents={page.agents} sites={page.sites} onChange={narrow} />}
            {page.rows.length > 0 ? (
              <HistoryTable rows={page.rows} onSession={filter.sessionId ? undefined : (sessionId) => narrow({ sessionId })} />
            ) : (
              <NoRows page={page} />
            )}
            {recorded && (page.more || starts.length > 0) && <Pager page={page} starts={starts} onChange={setStarts} />}
          </div>
        )}
      </Loaded>
      {dialog?.kind === "export" && <ExportHistory filter={filter} onClose={close} />}
      {dialog?.kind === "forget" && (
        <ForgetActivity
          site={dialog.site}
          onForgotten={() => {
            setFilter({});
            setStarts([]);
          }}
          onClose={close}
        />
      )}
    </Section>
  );
}

function Pager({ page, starts, onChange }: { page: Page; starts: number[]; onChange: (starts: number[]) => void }) {
  const oldest = page.rows.at(-1)?.id;
  return (
    <nav className="actions end" aria-label="Pages of the history">
      <p className="hint" role="status">
        Page {(starts.length + 1).toLocaleString()}
      </p>
      <Button disabled={starts.length === 0} onClick={() => onChange(starts.slice(0, -1))}>
        Newer
      </Button>
      <Button disabled={!page.more} onClick={() => oldest && oldest !== starts.at(-1) && onChange([...starts, oldest])}>
        Older
      </Button>
    </nav>
  );
}

function NoRows({ page }: { page: Page }) {
  if (page.days === 0) {
    return (
      <Empty icon={ListChecks} title="No history is kept">
        To keep one, set “Days of history” in Settings.
      </Empty>
    );
  }
  return page.agents.length === 0 ? (
    <Empty icon={ListChecks} title="No commands yet">
      Each step that an agent takes is listed here, with the control that bobby chose and how it ended.
    </Empty>
  ) : (
    <Empty icon={SearchX} title="No command matches">
      Try fewer words or filters. Typed values are never recorded, so they can’t be found.
    </Empty>
  );
}
