package services

import (
	"sync"

	"bobby/backend/vision/assist"
	"bobby/backend/wire"
)

type visionService struct {
	*assist.Service
	// switching keeps two changes of the toggle from arriving in the wrong order.
	switching sync.Mutex
}

func (rt *Services) openVision() {
	rt.vision.Service = assist.New(assist.Options{Config: rt.Options.Config, NoProxy: rt.Options.NoVisionProxy, Log: rt.log})
	rt.visionSwitched()
}

// visionSwitched runs after the owner sets a switch.
func (rt *Services) visionSwitched() {
	rt.vision.switching.Lock()
	defer rt.vision.switching.Unlock()
	rt.vision.Switch(rt.Switches().Vision && rt.Life.Err() == nil)
}

// Vision is the owner's side of vision assist.
func (rt *Services) Vision() *assist.Service { return rt.vision.Service }

// CheckVisionPolicy may refuse a session before it opens.
func (rt *Services) CheckVisionPolicy(policy wire.ExecutionPolicy) error {
	return rt.vision.CheckNode(policy.VisionNode)
}
