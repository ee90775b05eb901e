import { Conversation } from "./chat/Conversation";
import { Guard } from "./frame/Guard";
import { Toast } from "./frame/Toast";
import { TopBar } from "./frame/TopBar";
import { useWiderThan } from "./frame/useWiderThan";
import { Home } from "./home/Home";
import { Intake } from "./intake/Intake";
import { Pane, panesOf } from "./pane/Pane";
import { Settings } from "./settings/Settings";
import { Sidebar } from "./sidebar/Sidebar";
import { usePlace } from "./state/place";
import { useSession, useStore } from "./state/store";

/** The width at which the sidebar, the conversation and a pane all have room. */
const THREE_COLUMNS = 1560;

export function App() {
  const current = useStore((state) => state.current);
  const settingsOpen = useStore((state) => state.settingsOpen);
  const session = useSession();
  const view = session?.view ?? null;
  const pane = usePlace((place) => (view && panesOf(view).find((name) => name === place.pane)) ?? null);
  const roomy = useWiderThan(THREE_COLUMNS);
  const sidebar = usePlace((place) => !session || (place.sidebar ?? (roomy || pane === null)));

  return (
    <div className="app">
      {sidebar && <Sidebar />}
      {current && session ? (
        <main key={current} className="analysis">
          <TopBar view={view} pane={pane} sidebar={sidebar} />
          <div className="analysis-body">
            <Guard>
              <Conversation id={current} session={session} />
            </Guard>
            {view && pane && (
              <Guard>
                <Pane name={pane} view={view} busy={session.progress !== null} />
              </Guard>
            )}
          </div>
        </main>
      ) : (
        <Home />
      )}
      {settingsOpen && <Settings />}
      <Intake />
      <Toast />
    </div>
  );
}
