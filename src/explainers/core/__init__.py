"""What every other layer stands on: floats, special functions, input checks and result shapes."""
