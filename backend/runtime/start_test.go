package runtime

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"bobby/backend/wire"
)

func TestAStartOnAStalledPageStillGivesItsHandle(t *testing.T) {
	ended := make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			<-ended
			return
		}
		fmt.Fprint(w, `<!doctype html><label>Town <input></label><script src="/stalled.js"></script>`)
	}))
	defer site.Close()
	defer close(ended)
	a := newAgent(t)
	started := a.refused(wire.NavigationFailed, "workflow_start", obj{"url": site.URL, "timeoutMs": 3000, "viewport": obj{"width": 400, "height": 600}})
	if glance := sole[wire.Glance](t, started); !glance.Loading || len(glance.Controls) != 1 {
		t.Errorf("the glance is %+v", glance)
	}
	if shot := sole[wire.Picture](t, a.must("screenshot", obj{"workflowHandle": started.WorkflowHandle})); shot.Width != 400 || shot.Height != 600 {
		t.Errorf("the page is %d by %d", shot.Width, shot.Height)
	}
}
