package widget

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// rangeSeparator joins the two ends of a range.
const rangeSeparator = " - "

// IsRange reports whether a text has two ends.
func IsRange(text string) bool { return strings.Count(text, rangeSeparator) == 1 }

// moment is a day, and perhaps a time of day, as the caller wrote it.
type moment struct {
	day   time.Time
	clock string
}

var isoMoment = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?))?$`)

// parseMoments reads an ISO date or a range of two; it returns nil for any other text.
func parseMoments(text string) []moment {
	var moments []moment
	for _, end := range strings.SplitN(strings.TrimSpace(text), rangeSeparator, 2) {
		parts := isoMoment.FindStringSubmatch(end)
		if parts == nil {
			return nil
		}
		day, err := time.Parse(time.DateOnly, parts[1])
		if err != nil {
			return nil
		}
		moments = append(moments, moment{day, parts[2]})
	}
	return moments
}

// month counts the months since the year 0.
func (m moment) month() int { return m.day.Year()*monthsInYear + int(m.day.Month()) - 1 }

const monthsInYear = 12

func (m moment) format(layout string) string {
	return strings.TrimSpace(m.day.Format(layout) + " " + m.clock)
}

var (
	// A year is YYYY, JJJJ or AAAA, and a day DD, TT, JJ or GG, by the page's language.
	datePattern = regexp.MustCompile(`(?i)\b(y{4}|j{4}|a{4}|yy|aa|mm?|dd?|tt|jj|gg)([./ -])(mm?|dd?)([./ -])(y{4}|j{4}|a{4}|yy|aa|dd?|tt|jj|gg)\b`)
	dateSample  = regexp.MustCompile(`^(\d\d?|\d{4})([./-])(\d\d?)([./-])(\d{4}|\d\d?)\b`)
)

// layoutOf finds a field's date format in its hints, or else in a date that it holds
// and that can be read only one way. It returns a Go layout, or "".
func layoutOf(hints []string, held string) string {
	for _, hint := range hints {
		if parts := datePattern.FindStringSubmatch(strings.ReplaceAll(strings.ReplaceAll(hint, " / ", "/"), "\u2069", "")); parts != nil {
			units := map[string]string{"yyyy": "2006", "jjjj": "2006", "aaaa": "2006", "yy": "06", "aa": "06", "m": "01", "mm": "01"}
			unit := func(token string) string {
				if layout, known := units[strings.ToLower(token)]; known {
					return layout
				}
				return "02"
			}
			return unit(parts[1]) + parts[2] + unit(parts[3]) + parts[4] + unit(parts[5])
		}
	}
	parts := dateSample.FindStringSubmatch(held)
	if parts == nil {
		return ""
	}
	first, _ := strconv.Atoi(parts[1])
	second, _ := strconv.Atoi(parts[3])
	const yearDigits = 4
	switch {
	case len(parts[1]) == yearDigits:
		return "2006" + parts[2] + "01" + parts[4] + "02"
	case len(parts[5]) != yearDigits:
		return ""
	case first > monthsInYear:
		return "02" + parts[2] + "01" + parts[4] + "2006"
	case second > monthsInYear:
		return "01" + parts[2] + "02" + parts[4] + "2006"
	default:
		return ""
	}
}

var dateToken = regexp.MustCompile(`\d+(?::\d\d)+|\d+|\pL+`)

// showsDays reports whether text names these days and no others, in any format.
// With a layout, the numbers must also come in its order.
func showsDays(text string, moments []moment, layout string, monthNames [][]string) bool {
	var numbers []int
	for _, token := range dateToken.FindAllString(strings.ToLower(text), -1) {
		if number, err := strconv.Atoi(token); err == nil {
			numbers = append(numbers, number)
		} else if month := slices.IndexFunc(monthNames, func(names []string) bool { return slices.Contains(names, token) }); month >= 0 {
			numbers, layout = append(numbers, month+1), ""
		}
	}
	const perDay, century = 3, 100
	if len(numbers) != perDay*len(moments) {
		return false
	}
	for i, m := range moments {
		y, mo, d := m.day.Year(), int(m.day.Month()), m.day.Day()
		orders := [][]int{{y, mo, d}, {d, mo, y}, {mo, d, y}, {d, mo, y % century}, {mo, d, y % century}}
		if layout != "" {
			orders = [][]int{nil}
			for _, token := range dateToken.FindAllString(m.day.Format(layout), -1) {
				number, _ := strconv.Atoi(token)
				orders[0] = append(orders[0], number)
			}
		}
		if !slices.ContainsFunc(orders, func(order []int) bool { return slices.Equal(order, numbers[perDay*i:perDay*(i+1)]) }) {
			return false
		}
		if m.clock != "" && !showsClock(text, m.clock) {
			return false
		}
	}
	return true
}

func showsClock(text, clock string) bool {
	const hoursAndMinutes = len("15:04")
	at, err := time.Parse("15:04", clock[:hoursAndMinutes])
	seconds := strings.TrimSuffix(clock[hoursAndMinutes:], ":00")
	text = strings.ToUpper(text)
	if strings.Contains(text, "AM") || strings.Contains(text, "PM") {
		return err == nil && strings.Contains(text, at.Format("3:04")+seconds) && strings.Contains(text, at.Format("PM"))
	}
	return err == nil && strings.Contains(text, strings.TrimPrefix(at.Format("15:04"), "0")+seconds)
}
