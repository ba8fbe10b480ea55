/* A library that hazards.cpp loads and unloads. FACTOR tells its two builds apart. */
#ifndef FACTOR
#define FACTOR 0.5
#endif

double plugin(long count);

double plugin(long count)
{
    double sum = 0;
    for (long i = 0; i < count; i++)
        sum = sum * FACTOR + 1;
    return sum;
}
