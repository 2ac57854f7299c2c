package routine

import (
	"maps"
	"slices"

	"bobby/backend/likeness"
	"bobby/backend/wire"
)

const dismissTool = "intent_dismiss_obstruction"

// Changes are what one run found changed on its pages, and then verified.
type Changes struct {
	controls map[int]map[string]likeness.Control
	banners  []int
	// Healed is the report of them.
	Healed []wire.Healed
}

// Control notes that a step's control has changed. If it has no description that may be kept, the old one stays.
func (c *Changes) Control(step int, key, change string, now *likeness.Control) {
	c.Healed = append(c.Healed, wire.Healed{Step: step, Change: change})
	if now == nil {
		return
	}
	if c.controls == nil {
		c.controls = map[int]map[string]likeness.Control{}
	}
	if c.controls[step] == nil {
		c.controls[step] = map[string]likeness.Control{}
	}
	c.controls[step][key] = *now
}

// Banner notes that something had to be closed before a step.
func (c *Changes) Banner(step int) {
	c.banners = append(c.banners, step)
	c.Healed = append(c.Healed, wire.Healed{Step: step, Change: "a banner was in the way, and was closed"})
}

// Apply returns the steps with the changes made, and whether there were any to make.
func (c *Changes) Apply(old []Step) (steps []Step, changed bool) {
	for i, step := range old {
		if slices.Contains(c.banners, i+1) && (i == 0 || old[i-1].Tool != dismissTool) {
			steps, changed = append(steps, Step{Tool: dismissTool, Args: objectOf(CloseBanner()), Tab: step.Tab}), true
		}
		if now := c.controls[i+1]; now != nil {
			step.Controls, changed = maps.Clone(step.Controls), true
			maps.Copy(step.Controls, now)
		}
		steps = append(steps, step)
	}
	return steps, changed
}

// CloseBanner presses the least committing control of whatever is in the way.
func CloseBanner() *wire.DismissObstruction {
	return &wire.DismissObstruction{Aim: wire.Aim{Purpose: "close the banner"}}
}
