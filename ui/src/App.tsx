import { Conversation } from "./chat/Conversation";
import { Home } from "./home/Home";
import { Intake } from "./intake/Intake";
import { Sidebar } from "./sidebar/Sidebar";
import { useStore } from "./state/store";

export function App() {
  const current = useStore((state) => state.current);
  const session = useStore((state) => (state.current ? state.sessions[state.current] : undefined));
  return (
    <div className="app">
      <Sidebar />
      {current && session ? <Conversation key={current} id={current} session={session} /> : <Home />}
      <Intake />
    </div>
  );
}
