import { useEffect, useId, useRef, useState, type MouseEvent } from "react";
import { call } from "../../api/call";
import { useAction, useRead, useTask } from "../../api/hooks";
import type { Dialog as PageDialog, Gesture, GestureKind, MouseButton } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { TextBox } from "../../ui/Fields";
import { ErrorNote, Notice } from "../../ui/Notice";
import { GestureQueue, keyGesture } from "./gestures";
import "./owner.css";

const frameMs = 100;
const linePixels = 40;
const buttons: MouseButton[] = ["left", "middle", "right"];

interface TakeOverProps {
  sessionId: string;
  agent: string;
  /** What the agent asked for, if it did. */
  request?: string;
  onClose: () => void;
}

/** Takes a session as it opens. Closing it keeps the session; only Hand back returns it. */
export function TakeOver({ sessionId, agent, request, onClose }: TakeOverProps) {
  const [inputError, setInputError] = useState<Error | null>(null);
  const [queue] = useState(() => new GestureQueue(sessionId, setInputError));
  const { mutate: take, isSuccess: taken, error: refusal } = useAction("TakeOver");
  useEffect(() => take({ sessionId }), [take, sessionId]);
  const view = useRead("TakeOverView", { sessionId }, { live: false, enabled: taken, refetchInterval: frameMs }).data;
  const handBack = useTask(async () => {
    await queue.drained();
    await call("HandBack", { sessionId });
    onClose();
  });
  const send = (gesture: Gesture) => queue.add(gesture);
  return (
    <Dialog wide title={`You have ${agent}’s page`} onClose={onClose}>
      <div className="stack take-over">
        <div className="actions">
          <div className="grow">
            <p className="clip strong">{view?.url ?? (refusal ? "" : "Waiting for the agent’s last command to end…")}</p>
            <p className="hint clip">{request ? `${agent} asks: ${request}` : `${agent} sees nothing and can do nothing until you hand back.`}</p>
          </div>
          {!refusal && (
            <Button tone="primary" busy={handBack.isPending} onClick={() => handBack.mutate()}>
              Hand back
            </Button>
          )}
        </div>
        <ErrorNote error={refusal ?? handBack.error ?? inputError} />
        {view?.dialog && <PageQuestion dialog={view.dialog} send={send} />}
        {view?.png && <LivePage png={view.png} scale={view.scale ?? 1} send={send} />}
      </div>
    </Dialog>
  );
}

/** The picture lies under an unseen text box, which is what every engine gives pastes and composed text to. */
function LivePage({ png, scale, send }: { png: string; scale: number; send: (gesture: Gesture) => void }) {
  const picture = useRef<HTMLImageElement>(null);
  const hintId = useId();
  const at = (kind: GestureKind, event: MouseEvent): Gesture => {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const zoom = (picture.current?.naturalWidth ?? width) / scale / width;
    const within = (offset: number, size: number) => Math.floor(Math.min(Math.max(offset, 0), size - 1) * zoom);
    return { kind, x: within(event.clientX - left, width), y: within(event.clientY - top, height) };
  };
  const press = (kind: GestureKind) => (event: MouseEvent) => {
    const button = buttons[event.button];
    if (button) send({ ...at(kind, event), button, count: Math.min(event.detail, 3) });
  };
  const passText = (box: HTMLTextAreaElement) => {
    if (box.value) send({ kind: "paste", text: box.value });
    box.value = "";
  };
  return (
    <>
      <div className="live-page">
        <img ref={picture} src={`data:image/png;base64,${png}`} alt="The agent’s page, live" />
        <textarea
          autoFocus
          aria-label="Use the page"
          aria-describedby={hintId}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onMouseMove={(event) => send(at("move", event))}
          onMouseDown={press("down")}
          onMouseUp={press("up")}
          onContextMenu={(event) => event.preventDefault()}
          onWheel={(event) => {
            const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : linePixels;
            send({ ...at("wheel", event), deltaX: Math.round(event.deltaX * unit), deltaY: Math.round(event.deltaY * unit) });
          }}
          onKeyDown={(event) => {
            const gesture = keyGesture(event);
            if (gesture || event.key === "F6") event.preventDefault();
            if (gesture) send(gesture);
            else if (event.key === "F6") event.currentTarget.closest("dialog")?.querySelector("button")?.focus();
          }}
          onInput={(event) => {
            if (!event.nativeEvent.isComposing) passText(event.currentTarget);
          }}
          onCompositionEnd={(event) => passText(event.currentTarget)}
        />
      </div>
      <p id={hintId} className="hint">
        Your pointer, keys and paste go to the page, and what you type stays hidden from the agent. F6 leaves the page.
      </p>
    </>
  );
}

function PageQuestion({ dialog, send }: { dialog: PageDialog; send: (gesture: Gesture) => void }) {
  const [text, setText] = useState("");
  const answers = (
    <>
      {dialog.type === "prompt" && <TextBox label="Your reply" value={text} onChange={setText} />}
      <Button onClick={() => send({ kind: "accept", text })}>OK</Button>
      {dialog.type !== "alert" && <Button onClick={() => send({ kind: "dismiss" })}>Cancel</Button>}
    </>
  );
  return (
    <Notice tone="info" title={dialog.type === "beforeunload" ? "Leave this page?" : "The page says"} actions={answers}>
      {dialog.message}
    </Notice>
  );
}
