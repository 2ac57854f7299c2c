package resolve

import "slices"

// sureness orders the kinds of mention.
var sureness = map[string]int8{"itself": 3, "near": 2, "hinted": 2, "above": 1}

// weighRivals notes who is outdone: a rival says every word as surely, and one more surely.
func weighRivals(entries []*Entry) {
	weighWrappers(entries, compare(entries, "more", (*Entry).surenessOf))
	compare(entries, "it more exactly", (*Entry).exactnessOf)
}

// weighWrappers prefers an option to its list, and a value to the line around it.
func weighWrappers(entries []*Entry, answers [][]int8) {
	byPart := map[*Part]int{}
	for i, e := range entries {
		byPart[e.Part] = i
	}
	holds := make([]bool, len(entries))
	for i, e := range entries {
		for part := e.Part; part != nil && part.parent != nil; part = part.parent {
			if outer, isEntry := byPart[part.parent]; isEntry && part.parent.size > e.Part.size {
				holds[outer] = holds[outer] || slices.Equal(answers[i], answers[outer]) || outdoes(answers[i], answers[outer])
			}
		}
	}
	for i, e := range entries {
		e.flag(holds[i], e.family()+" holds a rival that says as much")
	}
}

// compare returns each entry's levels.
func compare(entries []*Entry, what string, levelOf func(*Entry, int) int8) [][]int8 {
	answers := make([][]int8, len(entries))
	var distinct [][]int8
	for i, e := range entries {
		for j, d := range e.search.demands {
			if d.use != useOrdinal && d.use != useTask {
				answers[i] = append(answers[i], levelOf(e, j))
			}
		}
		answers[i] = append(answers[i], int8(count(e.isRowNamed)), int8(min(e.together, 9)))
		if !slices.ContainsFunc(distinct, func(other []int8) bool { return slices.Equal(other, answers[i]) }) {
			distinct = append(distinct, answers[i])
		}
	}
	outdone, outdoesAll := "a rival says "+what, "says "+what+" than all rivals"
	for i, e := range entries {
		isOutdone := slices.ContainsFunc(distinct, func(other []int8) bool { return outdoes(other, answers[i]) })
		e.flag(isOutdone, outdone)
		e.flag(!isOutdone && !slices.ContainsFunc(distinct, func(other []int8) bool { return !slices.Equal(other, answers[i]) && !outdoes(answers[i], other) }), outdoesAll)
	}
	return answers
}

// exactnessOf puts the very word in a name above a synonym, a tooltip or an icon.
func (e *Entry) exactnessOf(i int) int8 {
	level := e.surenessOf(i)
	if level == sureness["itself"] && (e.mentions[i] == inName || e.mentions[i] == asStem || e.mentions[i] == inColumn) {
		level++
	}
	return level
}

func (e *Entry) surenessOf(i int) int8 {
	level := sureness[e.mentions[i].kind()]
	// A name picks a row as well from beside the control as from within it.
	if use := e.search.demands[i].use; level == 3 && (use == useOwner || use == useContext || use == useName && e.search.has(useDeed)) {
		return 2
	}
	return level
}

func outdoes(a, b []int8) bool {
	for i := range a {
		if a[i] < b[i] {
			return false
		}
	}
	return !slices.Equal(a, b)
}
