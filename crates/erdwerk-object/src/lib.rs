//! Game object definitions, the node roles that they require, and their checks.
