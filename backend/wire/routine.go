package wire

import (
	"bytes"
	"encoding/json"
	"regexp"
	"sync"
	"time"
)

func init() { RegisterEvidence(Routine{}, Healed{}) }

var routineTools = []*Tool{
	tool[RoutineSave]("routine_save", "Save routine", Reconciliable, CapSessionWrite).core().
		doc("Save a workflow's completed steps as a routine. inputs is {yourName: value used}."),
	tool[RoutineRun]("routine_run", "Run routine", Boundary, CapSessionWrite).core().
		doc("Run a saved routine in one call. inputs is {input: value}."),
	tool[RoutineList]("routine_list", "List routines", Replayable, CapSessionRead).core().
		doc("List your routines and their inputs."),
}

// RoutineName is what an agent calls one of its routines.
type RoutineName string

var routineNamePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN]([\pL\pM\pN _.-]{0,46}[\pL\pM\pN])?$`) })

// Validate checks that the name can be a file's on every system.
func (n RoutineName) Validate() error {
	if !routineNamePattern().MatchString(string(n)) {
		return Invalid("", "must be 1 to 48 letters, digits, spaces, dots, dashes or underscores, with a letter or digit at each end")
	}
	return nil
}

// RoutineInputs are values by the name of their input.
type RoutineInputs map[string]string

// UnmarshalJSON takes a number, a boolean or a list as the text that it is written in, and null as no value.
func (r *RoutineInputs) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	*r = RoutineInputs{}
	for name, raw := range members {
		var text string
		if bytes.HasPrefix(raw, []byte("{")) {
			return Invalid(name, "must not be an object")
		} else if json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		if string(raw) != "null" {
			(*r)[name] = text
		}
	}
	return nil
}

// RoutineSave turns what a workflow has done into a routine.
type RoutineSave struct {
	WorkflowHandle string        `json:"workflowHandle" check:"required,min=1,max=64"`
	Name           RoutineName   `json:"name" check:"required"`
	Inputs         RoutineInputs `json:"inputs,omitempty" doc:"Names for the values that the workflow used."`
}

// RoutineRun runs a routine once.
type RoutineRun struct {
	Name           RoutineName   `json:"name" check:"required"`
	Inputs         RoutineInputs `json:"inputs,omitempty"`
	Profile        string        `json:"profile,omitempty" check:"max=128" doc:"Default: the profile that it was saved in."`
	WorkflowHandle string        `json:"workflowHandle,omitempty" check:"max=64" doc:"Default: a session of its own."`
	IdempotencyKey string        `json:"idempotencyKey,omitempty" check:"max=128"`
}

// Validate refuses a profile for a session that has one already.
func (r RoutineRun) Validate() error {
	if r.Profile != "" && r.WorkflowHandle != "" {
		return Invalid("profile", "does not apply with a workflowHandle, whose session has one already")
	}
	return nil
}

// RoutineList lists the caller's routines.
type RoutineList struct {
	URL string `json:"url,omitempty" check:"max=8192,address" doc:"Only those that start on this site."`
}

// SavedRoutine is the part of an Outcome that routine_save sets.
type SavedRoutine struct {
	Name   RoutineName `json:"name,omitempty"`
	Inputs []string    `json:"inputs,omitzero"`
}

// Routine describes a saved routine.
type Routine struct {
	Name   RoutineName `json:"name"`
	URL    string      `json:"url" doc:"Its first address."`
	Inputs []string    `json:"inputs"`
	Steps  []string    `json:"steps" doc:"In plain words."`
	RoutineCounts
	Problem string `json:"problem,omitempty" doc:"Why its file cannot be used."`
}

// EvidenceKind implements Evidence.
func (Routine) EvidenceKind() string { return "routine" }

// RoutineCounts say how runs, or the rows of a batch, have ended.
type RoutineCounts struct {
	Completed int `json:"completed"`
	Failed    int `json:"failed"`
	Doubtful  int `json:"doubtful" doc:"Something may have been submitted."`
}

// Add counts one run.
func (c *RoutineCounts) Add(status Status) {
	switch status {
	case StatusCompleted:
		c.Completed++
	case StatusNeedsReconciliation:
		c.Doubtful++
	default:
		c.Failed++
	}
}

// Healed says how a step's page had changed. The step was verified on the new page.
type Healed struct {
	Step   int    `json:"step" doc:"From 1."`
	Change string `json:"change"`
}

// EvidenceKind implements Evidence.
func (Healed) EvidenceKind() string { return "healed" }

// The owner's calls about routines, which reach every agent's.
var (
	OpRoutines      = Op[None, []OwnedRoutine]{Name: "Routines"}
	OpRoutineShow   = Op[RoutineRef, OwnedRoutine]{Name: "RoutineShow"}
	OpRoutineRename = Op[RoutineRename, None]{Name: "RoutineRename"}
	OpRoutineRemove = Op[RoutineRef, None]{Name: "RoutineRemove"}
	OpRoutineOnce   = Op[RoutineOnce, Outcome]{Name: "RoutineOnce"}
	// OpBatchRun returns when the batch has ended. Hanging up stops it, as OpBatchStop does.
	OpBatchRun      = Op[BatchRun, BatchReport]{Name: "BatchRun"}
	OpBatchProgress = Op[RoutineRef, BatchReport]{Name: "BatchProgress"}
	OpBatchStop     = Op[RoutineRef, None]{Name: "BatchStop"}
)

// RoutineRef names a routine of any agent.
type RoutineRef struct {
	ID string `json:"id" check:"required,min=1,max=300" doc:"NAME, or NAME@AGENT."`
}

// OwnedRoutine is a routine as the owner sees it.
type OwnedRoutine struct {
	RoutineRef
	Routine
	Agent     string          `json:"agent"`
	Profile   string          `json:"profile,omitempty"`
	File      string          `json:"file"`
	Sites     []string        `json:"sites"`
	Sensitive []string        `json:"sensitive,omitempty" doc:"The inputs that are passwords, codes or card numbers."`
	Results   []RoutineResult `json:"results" doc:"The latest runs and batches, newest first."`
	Batch     *BatchReport    `json:"batch,omitempty" doc:"The batch that is running."`
}

// RoutineResult is how one run, or one batch, ended.
type RoutineResult struct {
	At    time.Time `json:"at"`
	Batch bool      `json:"batch,omitempty"`
	RoutineCounts
	Healed int `json:"healed,omitempty"`
}

// RoutineRename gives a routine another name.
type RoutineRename struct {
	RoutineRef
	Name RoutineName `json:"name" check:"required"`
}

// RoutineOnce runs a routine as the agent that saved it.
type RoutineOnce struct {
	RoutineRef
	Inputs  RoutineInputs `json:"inputs,omitempty"`
	Profile string        `json:"profile,omitempty" check:"max=128"`
}

// BatchRun runs a routine once for each row of a file. Inputs are the same for every row.
type BatchRun struct {
	RoutineOnce
	File     string `json:"file" check:"required,min=1,max=4096"`
	Out      string `json:"out,omitempty" check:"max=4096" doc:"Default: beside the file."`
	Parallel int    `json:"parallel,omitempty" check:"min=1,max=32"`
	Label    string `json:"label,omitempty" check:"max=128" doc:"Rows entered under another label do not count as entered."`
}

// BatchReport is how far a batch has come. Its counts include what earlier runs settled.
type BatchReport struct {
	Rows int `json:"rows"`
	RoutineCounts
	Earlier int      `json:"earlier" doc:"Rows that an earlier run completed or left in doubt."`
	Healed  []Healed `json:"healed,omitempty"`
	// Problems are the first few rows that did not complete.
	Problems []RowProblem `json:"problems,omitempty"`
	Stopped  string       `json:"stopped,omitempty" doc:"Why rows were left."`
	Out      string       `json:"out"`
}

// Ended is how many rows have a result.
func (r BatchReport) Ended() int { return r.Completed + r.Failed + r.Doubtful }

// RowProblem is why a row did not complete.
type RowProblem struct {
	Line    int    `json:"line"`
	Status  Status `json:"status"`
	Message string `json:"message"`
}
