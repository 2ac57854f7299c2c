package owner

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"bobby/backend/disk"
	"bobby/backend/history"
	"bobby/backend/wire"
)

// History serves wire.OpHistory.
func (o *Owner) History(_ context.Context, query wire.HistoryQuery) (wire.History, error) {
	return o.rt.History().Read(query)
}

// HistoryExport serves wire.OpHistoryExport. It replaces no file.
func (o *Owner) HistoryExport(_ context.Context, request wire.HistoryExport) (wire.HistoryExported, error) {
	if info, err := os.Stat(request.Folder); err != nil || !info.IsDir() || !filepath.IsAbs(request.Folder) {
		return wire.HistoryExported{}, wire.Invalid("folder", "is not the full path of a folder").WithRepair("choose another folder")
	}
	all, err := o.rt.History().Read(wire.HistoryQuery{HistoryFilter: request.HistoryFilter, Limit: math.MaxInt})
	if err != nil {
		return wire.HistoryExported{}, err
	}
	var data []byte
	if request.Format == wire.HistoryCSV {
		data = history.CSV(all.Rows)
	} else if data, err = json.MarshalIndent(all.Rows, "", "  "); err != nil {
		return wire.HistoryExported{}, err
	}
	path := unusedPath(filepath.Join(request.Folder, "bobby-history-"+time.Now().Format(time.DateOnly)), string(request.Format))
	if err := disk.WriteFile(path, data); err != nil {
		return wire.HistoryExported{}, wire.Fail(wire.InvalidRequest, "the export cannot be written: %v", err).WithRepair("choose another folder")
	}
	return wire.HistoryExported{Path: path, Rows: len(all.Rows)}, nil
}

func unusedPath(stem, extension string) string {
	path := stem + "." + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.%s", stem, n, extension)
	}
}
