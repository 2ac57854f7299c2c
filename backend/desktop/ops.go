package desktop

import (
	"context"
	"reflect"
	"slices"

	"bobby/backend/wire"
)

// The ops that the app serves itself.
var (
	OpPulse           = wire.Op[PulseQuery, Pulse]{Name: "Pulse"}
	OpCopy            = wire.Op[Clipping, wire.None]{Name: "Copy"}
	OpChooseFolder    = wire.Op[FolderQuestion, Folder]{Name: "ChooseFolder"}
	OpChooseSheet     = wire.Op[wire.None, Folder]{Name: "ChooseSheet"}
	OpQuit            = wire.Op[wire.None, wire.None]{Name: "Quit"}
	OpPreferences     = wire.Op[wire.None, Preferences]{Name: "Preferences"}
	OpPreferencesSave = wire.Op[PreferencesChange, Preferences]{Name: "PreferencesSave"}
)

// The window may call these and no others; its TypeScript types are generated from them.
var (
	appOps = opList{
		typed(OpPulse), typed(OpCopy), typed(OpChooseFolder), typed(OpChooseSheet), typed(OpQuit), typed(OpPreferences), typed(OpPreferencesSave),
	}
	runtimeOps = opList{
		typed(wire.OpActivity), typed(wire.OpSetSwitches), typed(wire.OpEndSession), typed(wire.OpLivePicture), typed(wire.OpResolveAttention),
		typed(wire.OpHistory), typed(wire.OpHistoryExport),
		typed(wire.OpApprovalList), typed(wire.OpApprovalPicture), typed(wire.OpApprovalAnswer), typed(wire.OpApprovalRevoke),
		typed(wire.OpTakeOver), typed(wire.OpTakeOverView), typed(wire.OpTakeOverInput), typed(wire.OpHandBack),
		typed(wire.OpDoctor), typed(wire.OpDemo), typed(wire.OpSettings), typed(wire.OpSettingsSave),
		typed(wire.OpContextProfiles), typed(wire.OpContextList), typed(wire.OpContextShow), typed(wire.OpContextQuery), typed(wire.OpContextForget),
		typed(wire.OpProfileList), typed(wire.OpProfileDiscover), typed(wire.OpProfilePair),
		typed(wire.OpProfileOpen), typed(wire.OpProfileAllow), typed(wire.OpProfileRemove),
		typed(wire.OpVisionStatus), typed(wire.OpVisionConnect), typed(wire.OpVisionDisconnect), typed(wire.OpVisionTest),
		typed(wire.OpRoutines), typed(wire.OpRoutineOnce), typed(wire.OpRoutineRename), typed(wire.OpRoutineRemove), typed(wire.OpBatchRun), typed(wire.OpBatchStop),
		typed(wire.OpHostList), typed(wire.OpInstall),
		typed(wire.OpAgentList), typed(wire.OpAgentGrant), typed(wire.OpTokenCreate), typed(wire.OpTokenRevoke),
		typed(wire.OpSecretList), typed(wire.OpSecretSet), typed(wire.OpSecretRemove),
	}
)

type typedOp struct {
	name          string
	input, output reflect.Type
}

func typed[In, Out any](op wire.Op[In, Out]) typedOp {
	return typedOp{name: op.Name, input: reflect.TypeFor[In](), output: reflect.TypeFor[Out]()}
}

type opList []typedOp

func (l opList) has(name string) bool {
	return slices.ContainsFunc(l, func(op typedOp) bool { return op.name == name })
}

// Clipping is text for the clipboard.
type Clipping struct {
	Text string `json:"text" check:"required"`
}

// FolderQuestion opens the system's folder picker.
type FolderQuestion struct {
	Title string `json:"title"`
}

// Folder is the owner's pick.
type Folder struct {
	Path string `json:"path,omitempty" doc:"Absent when the owner cancelled."`
}

// localOps serves the ops about the app itself.
type localOps struct{ backend *Backend }

func localHandlers(o localOps, p *preferences) wire.Handlers {
	return wire.Handlers{
		OpPulse.ServedBy(o.Pulse),
		OpCopy.ServedBy(o.Copy),
		OpChooseFolder.ServedBy(o.ChooseFolder),
		OpChooseSheet.ServedBy(o.ChooseSheet),
		OpQuit.ServedBy(o.Quit),
		OpPreferences.ServedBy(p.Preferences),
		OpPreferencesSave.ServedBy(p.PreferencesSave),
	}
}

func (o localOps) Pulse(ctx context.Context, query PulseQuery) (Pulse, error) {
	return o.backend.pulse.after(ctx, query.After)
}

func (o localOps) Copy(_ context.Context, clipping Clipping) (wire.None, error) {
	return wire.None{}, o.backend.window.Copy(clipping.Text)
}

func (o localOps) ChooseFolder(_ context.Context, question FolderQuestion) (Folder, error) {
	path, err := o.backend.window.ChooseFolder(question.Title)
	return Folder{Path: path}, err
}

func (o localOps) ChooseSheet(context.Context, wire.None) (Folder, error) {
	path, err := o.backend.window.ChooseSheet()
	return Folder{Path: path}, err
}

func (o localOps) Quit(context.Context, wire.None) (wire.None, error) {
	o.backend.Quit()
	return wire.None{}, nil
}
