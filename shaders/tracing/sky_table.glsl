// The shape of the table of SkyDirections: a row for each of a square of normals.
const int skyNormalsAcross = 13;
const int skyDirectionsInRow = 1024;
