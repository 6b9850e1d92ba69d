// The uints 0, 1, 2, ... Takes the place of view.glsl.

#define VIEW_Stored uint

uint VIEW_read(uint i)
{
    return i;
}
