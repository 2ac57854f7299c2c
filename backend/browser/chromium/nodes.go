package chromium

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/rpc"
	"bobby/backend/browser/internal/tab"
)

const (
	// describeDepth keeps a reply inside the nesting that the protocol allows.
	describeDepth = 48
	// serializesShadowSince is the first version known to put closed roots in outer HTML.
	serializesShadowSince = 141
)

func (w *world) release(objects ...argument) {
	for _, object := range objects {
		w.session.send(proto.RuntimeReleaseObject{ObjectID: proto.RuntimeRemoteObjectID(object.ObjectID)})
	}
}

// invokeOnNodes passes DOM nodes to an entry point of the page script.
func (w *world) invokeOnNodes(ctx context.Context, function string, nodes ...proto.DOMBackendNodeID) (remoteObject, error) {
	resolving := make([]*rpc.Call, len(nodes))
	for i, node := range nodes {
		resolving[i] = w.session.send(proto.DOMResolveNode{BackendNodeID: node, ExecutionContextID: w.id})
	}
	var objects []argument
	defer func() { w.release(objects...) }()
	for _, call := range resolving {
		var resolved struct{ Object remoteObject }
		if err := w.session.wait(ctx, call, &resolved); err != nil {
			return remoteObject{}, err
		}
		objects = append(objects, argument{ObjectID: resolved.Object.ObjectID})
	}
	return w.invoke(ctx, function, true, objects...)
}

func (p *page) FrameOwner(ctx context.Context, id driver.FrameID) (int, error) {
	described, attached := p.Frame(id)
	if !attached {
		return 0, driver.ErrStale
	}
	w, err := p.worldOf(ctx, described.Parent)
	if err != nil {
		return 0, err
	}
	var owner proto.DOMGetFrameOwnerResult
	if err := w.session.call(ctx, proto.DOMGetFrameOwner{FrameID: proto.PageFrameID(id)}, &owner); err != nil {
		return 0, err
	}
	result, err := w.invokeOnNodes(ctx, tab.AdoptFunction, owner.BackendNodeID)
	if err != nil {
		return 0, err
	}
	var ref int
	err = json.Unmarshal(result.Value, &ref)
	return ref, err
}

func (p *page) SetFiles(ctx context.Context, id driver.FrameID, ref int, paths []string) error {
	paths, err := p.browser.options.Reachable(ctx, paths)
	if err != nil {
		return err
	}
	w, err := p.worldOf(ctx, id)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		// The protocol ignores an empty list.
		_, err := w.invoke(ctx, clearFilesFunction, true, argument{Value: ref})
		return err
	}
	input, err := w.invoke(ctx, tab.ElementFunction, false, argument{Value: ref})
	if err != nil {
		return err
	}
	if input.ObjectID == "" {
		return driver.ErrStale
	}
	defer w.release(argument{ObjectID: input.ObjectID})
	return w.session.call(ctx, proto.DOMSetFileInputFiles{Files: paths, ObjectID: proto.RuntimeRemoteObjectID(input.ObjectID)}, nil)
}

const clearFilesFunction = `ref => {
	const input = bobby.element(ref);
	input.value = "";
	for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, {bubbles: true}));
}`

func (p *page) RevealClosedRoots(ctx context.Context, id driver.FrameID) (int, error) {
	w, err := p.worldOf(ctx, id)
	if err != nil {
		return 0, err
	}
	document, err := w.invoke(ctx, "() => document", false)
	if err != nil {
		return 0, err
	}
	defer w.release(argument{ObjectID: document.ObjectID})
	object := proto.RuntimeRemoteObjectID(document.ObjectID)
	if some, err := w.mayHaveClosedRoots(ctx, object); err != nil || !some {
		return 0, err
	}
	roots, err := w.closedRoots(ctx, proto.DOMDescribeNode{ObjectID: object})
	if err != nil || len(roots) == 0 {
		return 0, err
	}
	_, err = w.invokeOnNodes(ctx, tab.RootsFunction, roots...)
	return len(roots), err
}

type outerHTMLWithShadows struct {
	proto.DOMGetOuterHTML
	IncludeShadowDOM bool `json:"includeShadowDOM"`
}

// mayHaveClosedRoots spares most pages the walk, which costs many times more.
func (w *world) mayHaveClosedRoots(ctx context.Context, document proto.RuntimeRemoteObjectID) (bool, error) {
	if w.session.page.browser.version < serializesShadowSince {
		return true, nil
	}
	var markup proto.DOMGetOuterHTMLResult
	err := w.session.call(ctx, outerHTMLWithShadows{proto.DOMGetOuterHTML{ObjectID: document}, true}, &markup)
	return strings.Contains(markup.OuterHTML, `shadowrootmode="closed"`), err
}

type node struct {
	ID          proto.DOMBackendNodeID `json:"backendNodeId"`
	RootType    string                 `json:"shadowRootType"`
	ChildCount  int                    `json:"childNodeCount"`
	Children    []node                 `json:"children"`
	ShadowRoots []node                 `json:"shadowRoots"`
}

// closedRoots lists those under a node, and stays out of its frames.
func (w *world) closedRoots(ctx context.Context, under proto.DOMDescribeNode) ([]proto.DOMBackendNodeID, error) {
	under.Depth, under.Pierce = new(describeDepth), true
	var described struct{ Node node }
	if err := w.session.call(ctx, under, &described); err != nil {
		return nil, err
	}
	var roots []proto.DOMBackendNodeID
	queue := slices.Concat(described.Node.ShadowRoots, described.Node.Children)
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if n.RootType == "closed" {
			roots = append(roots, n.ID)
		}
		switch {
		case n.RootType == "user-agent":
		case n.ChildCount > 0 && len(n.Children) == 0:
			deeper, err := w.closedRoots(ctx, proto.DOMDescribeNode{BackendNodeID: n.ID})
			if err != nil {
				return nil, err
			}
			roots = append(roots, deeper...)
		default:
			queue = append(append(queue, n.ShadowRoots...), n.Children...)
		}
	}
	return roots, nil
}
