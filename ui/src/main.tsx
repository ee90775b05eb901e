import "@fontsource-variable/inter";
import "./theme.css";
