import "./blind.js";
import "./forms.js";
import "./reader.js";
import "./tabs.js";
import "./upload.js";

// The secret has done its work once a cookie holds it, and should not be copied with the address.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
