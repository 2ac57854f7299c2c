package owner

import "bobby/backend/wire"

// Handlers are the ops that an Owner serves.
func (o *Owner) Handlers() wire.Handlers {
	return wire.Handlers{
		wire.OpActivity.ServedBy(o.Activity),
		wire.OpSetSwitches.ServedBy(o.SetSwitches),
		wire.OpEndSession.ServedBy(o.EndSession),
		wire.OpLivePicture.ServedBy(o.LivePicture),
		wire.OpApprovalList.ServedBy(o.ApprovalList),
		wire.OpApprovalPicture.ServedBy(o.ApprovalPicture),
		wire.OpApprovalAnswer.ServedBy(o.ApprovalAnswer),
		wire.OpApprovalRevoke.ServedBy(o.ApprovalRevoke),
		wire.OpResolveAttention.ServedBy(o.ResolveAttention),
		wire.OpContextProfiles.ServedBy(o.ContextProfiles),
		wire.OpContextList.ServedBy(o.ContextList),
		wire.OpContextShow.ServedBy(o.ContextShow),
		wire.OpContextQuery.ServedBy(o.ContextQuery),
		wire.OpContextForget.ServedBy(o.ContextForget),
		wire.OpDemo.ServedBy(o.Demo),
		wire.OpHistory.ServedBy(o.History),
		wire.OpHistoryExport.ServedBy(o.HistoryExport),
		wire.OpHostList.ServedBy(o.HostList),
		wire.OpInstall.ServedBy(o.Install),
		wire.OpProfileList.ServedBy(o.ProfileList),
		wire.OpProfileDiscover.ServedBy(o.ProfileDiscover),
		wire.OpProfilePair.ServedBy(o.ProfilePair),
		wire.OpProfileOpen.ServedBy(o.ProfileOpen),
		wire.OpProfileAllow.ServedBy(o.ProfileAllow),
		wire.OpProfileRemove.ServedBy(o.ProfileRemove),
		wire.OpSettings.ServedBy(o.Settings),
		wire.OpSettingsSave.ServedBy(o.SettingsSave),
		wire.OpSecretList.ServedBy(o.SecretList),
		wire.OpSecretSet.ServedBy(o.SecretSet),
		wire.OpSecretRemove.ServedBy(o.SecretRemove),
		wire.OpWindowOpen.ServedBy(o.WindowOpen),
		wire.OpTakeOver.ServedBy(o.TakeOver),
		wire.OpTakeOverView.ServedBy(o.TakeOverView),
		wire.OpHandBack.ServedBy(o.HandBack),
		wire.OpTakeOverInput.ServedBy(o.TakeOverInput),
	}
}

// Handlers are the ops about routines and batches.
func (o *Routines) Handlers() wire.Handlers {
	return wire.Handlers{
		wire.OpBatchRun.ServedBy(o.BatchRun),
		wire.OpBatchProgress.ServedBy(o.BatchProgress),
		wire.OpBatchStop.ServedBy(o.BatchStop),
		wire.OpRoutines.ServedBy(o.Routines),
		wire.OpRoutineShow.ServedBy(o.RoutineShow),
		wire.OpRoutineRename.ServedBy(o.RoutineRename),
		wire.OpRoutineRemove.ServedBy(o.RoutineRemove),
		wire.OpRoutineOnce.ServedBy(o.RoutineOnce),
	}
}
