#include "flounce/c/outfits.h"
