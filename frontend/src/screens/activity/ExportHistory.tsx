import { useState } from "react";
import { call } from "../../api/call";
import { useTask } from "../../api/hooks";
import type { HistoryFormat } from "../../api/types.gen";
import { count } from "../../format";
import { FormDialog, ResultDialog } from "../../ui/Dialog";
import { Segments } from "../../ui/Fields";
import { Notice } from "../../ui/Notice";
import type { HistoryFilter } from "./HistoryFilters";

const formats = [
  { value: "csv", label: "CSV, for a spreadsheet" },
  { value: "json", label: "JSON" },
] as const;

/** Saves every row that the filters let through, on all pages. */
export function ExportHistory({ filter, onClose }: { filter: HistoryFilter; onClose: () => void }) {
  const [format, setFormat] = useState<HistoryFormat>("csv");
  const save = useTask(async () => {
    const { path: folder } = await call("ChooseFolder", { title: "Export the history to" });
    return folder ? call("HistoryExport", { ...filter, format, folder }) : undefined;
  });
  if (save.data) {
    return (
      <ResultDialog title="Exported" onClose={onClose}>
        <Notice tone="good" title={`Saved ${count(save.data.rows, "command")}.`}>
          <code>{save.data.path}</code>
        </Notice>
      </ResultDialog>
    );
  }
  return (
    <FormDialog title="Export the history" submit="Choose a folder" task={save} onSubmit={() => save.mutate()} onClose={onClose}>
      <p>The file gets every command that matches the search and filters. It is yours: forgetting a site does not change it.</p>
      <div className="actions">
        <Segments label="Format" options={formats} value={format} onChange={setFormat} />
      </div>
    </FormDialog>
  );
}
