"""Generated inputs on both sides of each rule of each test."""
