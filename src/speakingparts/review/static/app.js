import "./forms.js";
import "./reader.js";
import "./tabs.js";
import "./upload.js";
