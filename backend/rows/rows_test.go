package rows_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/rows"
	"bobby/backend/wire"
)

func textsOf(t rapid.TB, read *rows.Collection) (texts []string) {
	table, err := read.Table(rows.List{IsTable: true}, "rows", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range table.Rows {
		texts = append(texts, row[0])
	}
	return texts
}

func readingOf(texts []string, from, to int, indexed bool) (reading rows.Reading) {
	for i := from; i < min(to, len(texts)); i++ {
		row := rows.Row{Top: 30 * i, Cells: []rows.Cell{{Path: "0", Text: texts[i]}}}
		if indexed {
			row.Index = new(i)
		}
		reading.Rows = append(reading.Rows, row)
	}
	return reading
}

func TestScrollingLosesNoRowAndRepeatsNoneEvenWhereRowsAreAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Any seven rows hold two alike, which is how a list shows that it may.
		texts := rapid.SliceOfN(rapid.StringMatching(`[a-f]`), 8, 80).Draw(t, "texts")
		window, indexed := rapid.IntRange(7, 15).Draw(t, "window"), rapid.Bool().Draw(t, "indexed")
		var read rows.Collection
		read.StartWindows(readingOf(texts, 0, window, indexed))
		for top := 0; top+window < len(texts); {
			top += rapid.IntRange(1, window-1).Draw(t, "step")
			reading := readingOf(texts, top, top+window, indexed)
			reading.Rows = rapid.Permutation(reading.Rows).Draw(t, "order")
			read.AddWindow(reading)
		}
		if got := textsOf(t, &read); !slices.Equal(got, texts) {
			t.Fatalf("read %v of %v", got, texts)
		}
	})
}

func TestPagesThatOverlapGiveEachRowOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := make([]string, rapid.IntRange(1, 60).Draw(t, "rows"))
		for i := range texts {
			texts[i] = fmt.Sprint("row ", i)
		}
		size := rapid.IntRange(3, 10).Draw(t, "size")
		var read rows.Collection
		for from := 0; from < len(texts); from += size - rapid.IntRange(0, 2).Draw(t, "overlap") {
			read.AddPage(readingOf(texts, from, from+size, false))
		}
		if got := textsOf(t, &read); !slices.Equal(got, texts) {
			t.Fatalf("read %v", got)
		}
	})
}

func TestPlainWordsNameAColumn(t *testing.T) {
	headers := []string{"Order no.", "Customer", "Shipping address", "Billing address", "Total inc tax", "Date of purchase", "Website URL"}
	reading := rows.Reading{Headers: map[string]string{}, Rows: []rows.Row{{}}}
	for i, header := range headers {
		reading.Headers[fmt.Sprint(i)] = header
		reading.Rows[0].Cells = append(reading.Rows[0].Cells, rows.Cell{Path: fmt.Sprint(i), Text: header})
	}
	reading.Rows[0].Cells[0].Href = "/order/1"
	var read rows.Collection
	read.AddPage(reading)
	for asked, want := range map[string]string{
		"order number": "Order no.", "customer name": "Customer", "client": "Customer", "shipping address": "Shipping address",
		"order total": "Total inc tax", "purchase date": "Date of purchase", "link": "/order/1", "order link": "/order/1", "website url": "Website URL",
		"address": string(wire.TargetAmbiguous), "customer email": string(wire.TargetNotFound), "status": string(wire.TargetNotFound),
		"customer link": string(wire.TargetNotFound),
	} {
		var got string
		if table, err := read.Table(rows.List{IsTable: true}, "orders", []string{asked}); err != nil {
			got = string(wire.FailureOf(err).Code)
		} else {
			got = table.Rows[0][0]
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", asked, got, want)
		}
	}
}

func TestOnlyAListsOwnControlTurnsItsPage(t *testing.T) {
	// A * marks the current page, and a ! a button that posts a form.
	for shown, want := range map[string]string{
		"Previous|Next ›": "Next ›", "«|‹|›|»": "›", "1|*2|3|»": "3", "Show 20 more": "Show 20 more", "Older posts": "Older posts", "Nächste Seite": "Nächste Seite",
		"1|*2": "", "Next step": "", "Back|!Next": "", "More actions": "", "Read more": "", "Show more filters": "",
	} {
		var controls []rows.Control
		for text := range strings.SplitSeq(shown, "|") {
			controls = append(controls, rows.Control{Names: []string{strings.TrimLeft(text, "*!")}, Current: text[0] == '*', Posts: text[0] == '!', After: true})
		}
		if turn, found := rows.NextControl(controls); found != (want != "") || found && turn.Names[0] != want {
			t.Errorf("%s gave %+v, want %q", shown, turn, want)
		}
	}
}
