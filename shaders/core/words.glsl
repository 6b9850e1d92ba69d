// An element as raw bits: Words(n), for n of 1, 2, 3, 4 or 8. Arrays would be simpler, but NVIDIA's compiler
// miscompiles some arrays that cross a function call.

#define Words1 uint
#define Words2 uvec2
#define Words3 uvec3
#define Words4 uvec4
struct Words8
{
    uvec4 low;
    uvec4 high;
};
#define PASTE(a, b) a##b
#define Words(n) PASTE(Words, n)

#define ZERO_WORDS1 0u
#define ZERO_WORDS2 uvec2(0u)
#define ZERO_WORDS3 uvec3(0u)
#define ZERO_WORDS4 uvec4(0u)
#define ZERO_WORDS8 Words8(uvec4(0u), uvec4(0u))
#define ZERO_WORDS(n) PASTE(ZERO_WORDS, n)

uint word_of(uint x, int w) { return x; }
uint word_of(uvec2 x, int w) { return x[w]; }
uint word_of(uvec3 x, int w) { return x[w]; }
uint word_of(uvec4 x, int w) { return x[w]; }
uint word_of(Words8 x, int w) { return w < 4 ? x.low[w % 4] : x.high[w % 4]; }

void set_word(inout uint x, int w, uint word) { x = word; }
void set_word(inout uvec2 x, int w, uint word) { x[w] = word; }
void set_word(inout uvec3 x, int w, uint word) { x[w] = word; }
void set_word(inout uvec4 x, int w, uint word) { x[w] = word; }
void set_word(inout Words8 x, int w, uint word)
{
    if (w < 4)
        x.low[w % 4] = word;
    else
        x.high[w % 4] = word;
}
