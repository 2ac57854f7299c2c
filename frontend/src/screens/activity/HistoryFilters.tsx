import { X } from "lucide-react";
import type { HistoryOutcome, HistoryQuery } from "../../api/types.gen";
import { shortAddress } from "../../format";
import { Button } from "../../ui/Button";
import { Select, type Option } from "../../ui/Fields";
import { SearchBox } from "../../ui/SearchBox";
import { outcomes, toolsCalled } from "./labels";

export type HistoryFilter = Omit<HistoryQuery, "before" | "limit">;

const outcomeOptions: Option<HistoryOutcome | "">[] = [
  { value: "", label: "Any outcome" },
  { value: "problems", label: "Any problem" },
  ...Object.entries(outcomes).map(([value, { label }]) => ({ value: value as HistoryOutcome, label })),
  { value: "refused", label: "Refused" },
];

interface FiltersProps {
  filter: HistoryFilter;
  agents: string[];
  sites: string[];
  onChange: (change: HistoryFilter) => void;
}

export function HistoryFilters({ filter, agents, sites, onChange }: FiltersProps) {
  const { search = "", agent = "", site = "", outcome = "", sessionId } = filter;
  return (
    <div className="actions history-filters" role="search">
      <SearchBox
        label="Search the history"
        placeholder="Search commands and controls"
        value={search}
        onChange={(search) => onChange({ search, searchTools: toolsCalled(search) })}
      />
      {sessionId && (
        <Button icon={X} aria-label="One session: show all" onClick={() => onChange({ sessionId: undefined })}>
          One session
        </Button>
      )}
      <Select
        label="Agent"
        value={agent}
        options={choices("Any agent", agents, agent)}
        onChange={(agent) => onChange({ agent })}
      />
      <Select
        label="Site"
        value={site}
        options={choices("Any site", sites, site)}
        onChange={(site) => onChange({ site: site || undefined })}
      />
      <Select
        label="Outcome"
        value={outcome}
        options={outcomeOptions}
        onChange={(outcome) => onChange({ outcome: outcome || undefined })}
      />
    </div>
  );
}

/** What is chosen stays on offer after its last row has gone, so that the box shows what filters. */
function choices(any: string, values: string[], chosen: string): Option<string>[] {
  return [...new Set(["", ...values, chosen])].map((value) => ({ value, label: shortAddress(value) || any }));
}
