package browser

import "context"

// timerSpy tells the page script of each timeout that the page sets or clears, until the
// script dismisses it. Only the page's own world can see a timer's delay.
const timerSpy = `((page) => {
	const { dispatchEvent, CustomEvent } = page;
	const tell = (detail) => !dispatchEvent.call(page, new CustomEvent("bobby-timer", { detail, cancelable: true }));
	let spying = tell("begin");
	const spyOn = (name, words) => {
		const real = page[name], spy = page[name] = new Proxy(real, { apply(_, self, args) {
			const id = Reflect.apply(real, self, args);
			if (spying) tell(words(id, args));
			return id;
		} });
		page.addEventListener("bobby-timers-end", () => {
			spying = false;
			if (page[name] === spy) page[name] = real;
		}, { once: true });
	};
	if (!spying) return;
	spyOn("setTimeout", (id, [, ms]) => "set " + Number(id) + " " + (Number(ms) || 0));
	spyOn("clearTimeout", (_, [id]) => "clear " + Number(id));
})(window)`

// SpyOnTimers lets the next read-back in the main frame wait for just the timers that the
// page sets. If it cannot, the read-back allows for any timer, so that is no failure.
func (p *Page) SpyOnTimers(ctx context.Context) {
	_ = p.do(ctx, answerLimit, func(ctx context.Context) error {
		_, err := p.driver.Evaluate(ctx, timerSpy)
		return err
	})
}
