"""The two faces of Judge Workbench: the app and the command line. Nothing here is public API."""
