package edu.uni.hw1;

import static org.junit.Assert.assertEquals;

import edu.uni.hw1.model.Sale;
import org.junit.Test;

public class SaleTest {
    @Test
    public void readsTheAmount() {
        assertEquals(3, new Sale("1,Oslo,tea,3").amount);
    }
}
