package httpapi

import (
	"net/http"

	"bobby/backend/wire"
)

var routineParameters = []parameter{{name: "url", doc: "Only those that start on this site."}}

// RoutineRunRequest is a wire.RoutineRun whose name is in the path.
type RoutineRunRequest struct {
	Inputs         wire.RoutineInputs `json:"inputs,omitempty"`
	Profile        string             `json:"profile,omitempty"`
	WorkflowHandle string             `json:"workflowHandle,omitempty"`
}

func routineRoutes() []route {
	return []route{
		newRoute(http.MethodGet, "/v1/routines", "listRoutines", "List the caller's routines.", listRoutines).asking(routineParameters...),
		newRoute(http.MethodPost, "/v1/routines", "saveRoutine", "Save a workflow's completed steps as a routine.", saveRoutine).taking(wire.RoutineSave{}),
		newRoute(http.MethodPost, "/v1/routines/{name}/run", "runRoutine", "Run a routine once.", runRoutine).taking(RoutineRunRequest{}),
	}
}

func listRoutines(x *exchange) ([]wire.Routine, error) {
	return all[wire.Routine](x.callTool("routine_list", x.query(routineParameters)))
}

func saveRoutine(x *exchange) (wire.Outcome, error) { return x.callTool("routine_save", nil) }

func runRoutine(x *exchange) (wire.Outcome, error) {
	return x.callTool("routine_run", map[string]any{"name": x.r.PathValue("name")})
}
