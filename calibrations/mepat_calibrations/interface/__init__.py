"""What each test supplies to the workflows: its calibration, and its rules of transfer."""
