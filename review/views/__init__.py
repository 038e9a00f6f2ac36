"""The screens. Views stay thin: services write and selectors read."""
