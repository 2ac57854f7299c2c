package sheet_test

import (
	"bytes"
	"encoding/csv"
	"testing"

	"bobby/backend/sheet"
)

func TestACellStaysText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+cmd|'/c calc'!A0": "'+cmd|'/c calc'!A0", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)",
		" =1": "' =1", "\u00a0=1": "'\u00a0=1", "\t1": "'\t1", "＝1": "'＝1", "+44 20 7946 0000": "'+44 20 7946 0000",
		"-1,200.50": "-1,200.50", "+3%": "+3%", "-€5": "-€5", "-": "-", "a=b": "a=b", "": "",
		"say \"hi\",\n=then": "say \"hi\",\n=then", "Żółć 東京": "Żółć 東京",
	} {
		body, marked := bytes.CutPrefix(sheet.CSV([][]string{{"name", cell}}), []byte("\uFEFF"))
		rows, err := csv.NewReader(bytes.NewReader(body)).ReadAll()
		if !marked || err != nil || len(rows) != 1 || rows[0][1] != want {
			t.Errorf("%q was read back as %q, %v; want %q", cell, rows, err, want)
		}
	}
}
