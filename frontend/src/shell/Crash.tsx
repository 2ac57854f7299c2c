import { Component, type ReactNode } from "react";
import { Button } from "../ui/Button";
import { Screen } from "../ui/Layout";
import { ErrorNote } from "../ui/Notice";

/** Keeps a screen that fails to draw from taking the whole window with it. */
export class Crash extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <Screen title="This screen could not be drawn" hint="Agents are not affected.">
        <ErrorNote error={this.state.error} actions={<Button onClick={() => location.reload()}>Reload</Button>} />
      </Screen>
    );
  }
}
