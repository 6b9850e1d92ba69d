// The uints 0, 1, 2, ... Pasted and renamed like layout.glsl.

#define VIEW_Stored uint

uint VIEW_read(uint i)
{
    return i;
}
