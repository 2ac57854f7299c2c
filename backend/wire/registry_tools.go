package wire

// Models read the descriptions of the core tools on every turn: keep them short. A tool that
// an agent may need, or that a repair names, is core, since some hosts never list again.

var workflowTools = []*Tool{
	tool[WorkflowStart]("workflow_start", "Start", Reconciliable, CapSessionWrite, CapPageWrite).core().
		doc("Open a browser session at url. Returns the workflowHandle that page tools take, and a glance at the page."),
	tool[WorkflowRun]("workflow_run", "Run steps", Boundary).onPage().core().
		doc("Run up to 32 page tools in one call, stopping at the first failure. args are that tool's own arguments, without the handle. For a form: intent_complete_form, then intent_submit_and_verify."),
	tool[Observe]("workflow_observe", "Observe", Replayable, CapPageRead).onPage().core().
		doc("List the controls that bear on a goal: from memory if known, else from the page. Cheaper than a snapshot."),
	tool[ContextAsk]("context_ask", "Ask memory", Replayable, CapContextRead).onPage().core().
		doc("Ask memory where a described control is, before taking a snapshot."),
	tool[ContextNeighbors]("context_neighbors", "Recall form", Replayable, CapContextRead).onPage().core().
		doc("The remembered form around a described control."),
}

var intentTools = []*Tool{
	intent[CompleteForm]("intent_complete_form", "completeForm", "Complete form", Reconciliable).
		doc("Fill fields in order, verifying each; never submits. name is the field's label. Put a conditional field after the one that reveals it."),
	intent[SubmitAndVerify]("intent_submit_and_verify", "submitAndVerify", "Submit", Boundary).
		doc("Click the button named by purpose once, and prove expectedState: text or url if known, else networkQuiet."),
	intent[Fill]("intent_fill", "fill", "Fill", Reconciliable).
		doc("Set one control described in plain words, and read it back. Any widget: drop-downs, tags, dates (ISO), editors, uploads."),
	intent[Follow]("intent_follow", "follow", "Follow", Reconciliable).
		doc("Click a link, button, tab or menu described in plain words, and see what changed. expectedDestination is optional. Set boundary if it stores or deletes something."),
	intent[Extract]("intent_extract", "extract", "Extract", Replayable).
		doc("Read single named values from the page by meaning."),
	intent[ExtractRows]("intent_extract_rows", "extractRows", "Extract rows", Reconciliable).
		doc("Read a table, grid or list of cards. columns are plain words (\"link\" gives the address); default, its own. Raise maxPages (1) to follow next, load more or scrolling, and maxRows (100). saveAs writes a CSV."),
	intent[DismissObstruction]("intent_dismiss_obstruction", "dismissObstruction", "Dismiss", Reconciliable).
		doc("Close a cookie banner, popup or overlay."),
	intent[Locate]("intent_locate", "locate", "Locate", Replayable).
		doc("Find a control without touching it."),
	intent[WaitForState]("intent_wait_for_state", "waitForState", "Wait for state", Replayable).
		doc("Wait until a condition holds."),
	intent[DetectChallenge]("intent_detect_challenge", "detectChallenge", "Detect challenge", Replayable).
		doc("Classify a captcha without acting. Needs vision."),
	intent[SolveChallenge]("intent_solve_challenge", "solveChallenge", "Solve challenge", Reconciliable).
		doc("Try to clear a verification widget. Needs vision."),
}

var primitiveTools = []*Tool{
	primitive[Navigate]("navigate", "navigate", "Navigate", Reconciliable, CapBrowserMutate).core().
		doc("Go to url, or back, forward or reload. Returns a glance."),
	primitive[Inspect]("inspect", "inspect", "Read text", Replayable, CapPageRead).core().
		doc("Read the visible text of the page or a target."),
	primitive[AccessibilitySnapshot]("a11y_snapshot", "accessibilitySnapshot", "Snapshot", Replayable, CapPageRead).core().
		doc("Outline the whole page, with values. Long: try workflow_observe first."),
	primitive[FormSnapshot]("form_snapshot", "formSnapshot", "List forms", Replayable, CapPageRead).core().
		doc("List every form's controls."),
	primitive[Screenshot]("screenshot", "screenshot", "Screenshot", Replayable, CapPageRead).core().
		doc("Take a PNG, sensitive fields masked."),
	primitive[SavePDF]("save_pdf", "savePdf", "Save PDF", Reconciliable, CapPageRead, CapFileDownload).core().
		doc("Print the page to a PDF file."),
	primitive[Click]("click", "click", "Click", Reconciliable, CapBrowserMutate).core().
		doc("Click an exact target, or a point in it (with no target, in the viewport)."),
	primitive[TypeText]("type_text", "typeText", "Type", Reconciliable, CapBrowserMutate).core().
		doc("Replace the text of an exact target, or of the focused field."),
	primitive[PressKey]("press_key", "pressKey", "Press key", Reconciliable, CapBrowserMutate).core().
		doc("Press a key, such as Enter or Control+a."),
	primitive[AnswerDialog]("dialog", "dialog", "Answer dialog", Reconciliable, CapBrowserMutate).core().
		doc("Answer the open alert, confirm or prompt, or arm the answer to the next."),
	primitive[Wait]("wait_for", "waitFor", "Wait", Replayable, CapPageRead).
		doc("Wait until a condition holds."),
	primitive[Hover]("hover", "hover", "Hover", Reconciliable, CapBrowserMutate).core().
		doc("Move the pointer over a target."),
	primitive[Scroll]("scroll", "scroll", "Scroll", Reconciliable, CapBrowserMutate).core().
		doc("Bring a target into view, or scroll it or the page by some pixels."),
	primitive[Drag]("drag", "drag", "Drag", Reconciliable, CapBrowserMutate).core().
		doc("Drag one target onto another."),
	primitive[UploadFiles]("upload_files", "uploadFiles", "Upload files", Reconciliable, CapBrowserMutate, CapFileUpload).
		doc("Give a file input some files from the owner's upload roots."),
	primitive[ConsoleLog]("console_log", "consoleLog", "Console log", Replayable, CapPageRead).core().
		doc("Read the page's latest console messages and errors."),
	primitive[NetworkLog]("network_log", "networkLog", "Network log", Replayable, CapPageRead).core().
		doc("Read the page's latest requests, without bodies, cookies or credentials."),
	primitive[ExtractStructured]("extract_structured", "extractStructured", "Extract JSON", Replayable, CapBrowserMutate).gate(CapVisionAssist).core().
		doc("Have the vision provider turn the page's text into JSON that fits a JSON Schema. Needs executionPolicy.visionAssist."),
	primitive[EvaluateJavaScript]("evaluate_javascript", "evaluateJavascript", "Run JavaScript", Reconciliable, CapJavaScriptEvaluate).core().
		doc("Evaluate an expression in the page. Needs executionPolicy.javascriptEvaluation."),
}

var sessionTools = []*Tool{
	tool[OwnerHelp]("owner_help", "Ask the owner", Reconciliable, CapPageWrite).onPage().core().
		doc("Ask the owner to take over for a sign-in, code or captcha. Waits, then returns a glance."),
	tool[PageOpen]("page_open", "Open page", Reconciliable, CapPageWrite).core().
		doc("Open another page in a session. Returns its workflowHandle."),
	tool[PageList]("page_list", "List pages", Replayable, CapPageRead).core().
		doc("List a session's pages, popups included, with their handles."),
	tool[PageActivate]("page_activate", "Activate page", Reconciliable, CapPageWrite).onPage().
		doc("Bring a page to the front."),
	tool[PageClose]("page_close", "Close page", Reconciliable, CapPageWrite).onPage().core().
		doc("Close a page."),
	tool[SessionCreate]("session_create", "Create session", Reconciliable, CapSessionWrite).
		doc("Open a session with no page."),
	tool[SessionList]("session_list", "List sessions", Replayable, CapSessionRead).core().
		doc("List your sessions."),
	tool[SessionClose]("session_close", "Close session", Reconciliable, CapSessionWrite).core().
		doc("End a session when done."),
	tool[CommandExecute]("command_execute", "Run envelope", Boundary).
		doc("Run an intent or primitive from its envelope, as POST /v1/commands does."),
	tool[CheckpointSave]("checkpoint_save", "Save checkpoint", Reconciliable, CapRecoveryWrite).onPage().core().
		doc("Write the checkpoint that a boundary command with autoCheckpoint:false needs."),
	tool[RecoveryStatus]("recovery_status", "Recovery status", Replayable, CapRecoveryRead).core().
		doc("List a workflow's submits and what became of them or, with none named, all of yours that are unsettled."),
	tool[WorkflowRecover]("workflow_recover", "Settle submit", Reconciliable, CapRecoveryWrite).core().
		doc("Settle a needsReconciliation submit: checks the page again, or takes your verdict."),
	tool[EventsRead]("events_read", "Read events", Replayable, CapSessionRead).
		doc("Read your events after a cursor, with each command's full evidence."),
	tool[SecretListRead]("secret_list", "List secrets", Replayable, CapSessionRead).core().
		doc("Names and origins of the owner's stored passwords and one-time codes. Type one with setText {secret: NAME}."),
	tool[RuntimeInfoRead]("runtime_info", "Runtime info", Replayable).
		doc("The runtime's version and limits, and your capabilities."),
	tool[ToolsetSelect]("toolset_select", "More tools", Replayable).
		doc("full lists every tool with every optional argument, for a client that lists again."),
}
