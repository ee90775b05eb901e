import { Component, type ReactNode } from "react";
import { failureText } from "../format";
import { Notice } from "../parts/Notice";
import { goHome } from "../state/work";

/** Says so if its children cannot be drawn, where React would leave the whole window blank. */
export class Guard extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(thrown: unknown) {
    return { fault: failureText(thrown) };
  }

  override render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <div className="guard">
        <Notice tone="problem" text={`This could not be shown. Your data and results are safe.\n${this.state.fault}`}>
          <button type="button" className="small" onClick={goHome}>
            Go to the start
          </button>
        </Notice>
      </div>
    );
  }
}
