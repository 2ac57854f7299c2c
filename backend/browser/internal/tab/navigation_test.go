package tab

import (
	"testing"

	"bobby/backend/browser/driver"
)

func TestAWatchKnowsItsNavigationUnderAnotherID(t *testing.T) {
	tab := New("main", Guard{})
	tab.Begin("main", "earlier")
	watch := tab.Watch()
	defer watch.Stop()

	tab.Commit("earlier", driver.Navigated{Frame: "main", URL: "https://shop.example/old"})
	if _, ended := watch.find("asked"); ended {
		t.Error("a navigation that began before the watch was taken for its own")
	}
	tab.Begin("main", "other")
	tab.Commit("other", driver.Navigated{Frame: "main", URL: "https://shop.example/new"})
	if end, ended := watch.find("asked"); !ended || end.err != nil {
		t.Errorf("after its commit, the watch has %+v, %v", end, ended)
	}
}
