"""What a lab does: init, calibrate, evaluate, adapt and demo."""
