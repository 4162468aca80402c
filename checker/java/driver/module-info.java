/** A module opens nothing to reflection, so students' code cannot alter what the driver measures. */
module driver {
  exports driver;
}
