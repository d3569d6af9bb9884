uniform vec4 color;

void main() {
    fragmentColor = color;
}
