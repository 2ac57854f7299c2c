package firefox

// Firefox starts an HTML drag from automated input and moves it about, but never
// drops it. These two functions finish one, within its own frame.
const (
	// dragWatcher copies what a drag carries, after each of the page's listeners has had its say.
	dragWatcher = `() => addEventListener("dragstart", start => {
		if (!start.isTrusted) return;
		const copy = event => {
			const data = new DataTransfer();
			for (const type of event.dataTransfer.types) data.setData(type, event.dataTransfer.getData(type));
			globalThis.dragged = event.defaultPrevented ? null : {source: event.composedPath()[0], data};
		};
		copy(start);
		for (const target of start.composedPath()) target.addEventListener("dragstart", copy, {once: true});
	}, true)`

	dropFunction = `(clientX, clientY) => {
		const {source, data} = globalThis.dragged ?? {};
		globalThis.dragged = null;
		let target = document.elementFromPoint(clientX, clientY);
		for (let inner; (inner = target?.shadowRoot?.elementFromPoint(clientX, clientY)) && inner !== target; ) target = inner;
		if (!source || !target) return;
		const accepts = (element, type) => !element.dispatchEvent(
			new DragEvent(type, {bubbles: true, cancelable: true, composed: true, clientX, clientY, dataTransfer: data}));
		accepts(target, "dragenter");
		if (accepts(target, "dragover")) accepts(target, "drop");
		accepts(source, "dragend");
	}`
)
